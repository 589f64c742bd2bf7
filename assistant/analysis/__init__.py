"""Thinks about boards, with no pixels and no screen. It is the one room that solves."""
