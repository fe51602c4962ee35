"""Untrusted: each searches for a certificate, which the kernel then checks."""
