"""The typing rules: events in, edits and suggestions out. No Qt."""
