"""Why a game has its findings. Nothing here changes a verdict."""
