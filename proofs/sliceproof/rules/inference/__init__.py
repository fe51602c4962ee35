"""Infers a precondition for a refuted rule."""
