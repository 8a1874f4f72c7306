from tests.play.conftest import duel_is_installed

__all__ = ["duel_is_installed"]
