"""What kind of field has the focus, for every desktop. Backends gather facts, and the rules are here."""
