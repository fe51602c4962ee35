"""The trusted part: it checks a certificate, and is the only maker of a theorem."""
