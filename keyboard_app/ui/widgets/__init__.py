"""The parts that several windows share."""
