"""The words of poker that the app uses, and finding them in a sentence."""
