"""The table loop and the controls that live play and practice share."""
