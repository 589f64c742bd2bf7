"""Our own deck. All of it is drawn from curves, so it looks the same at any size, with no fonts."""

from assistant.art.deck.faces import CORNER_RADIUS, HEIGHT, INDEX_DEPTH, WIDTH, face

__all__ = ["CORNER_RADIUS", "HEIGHT", "INDEX_DEPTH", "WIDTH", "face"]
