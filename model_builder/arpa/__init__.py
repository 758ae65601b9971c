"""The ARPA text format, which KenLM, SRILM and speech recognisers share."""
