"""The core: the services and the rules of every front end. It knows nothing of Qt."""
