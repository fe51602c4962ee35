"""The search for programs that a pass gets wrong. Not named `hunt`, which is the public function."""
