"""Problems to answer and spots to play again. Nothing here touches the bankroll or the stored hands."""
