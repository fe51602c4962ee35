"""Rules for every rank: what one stands for, and which of its instances decide it."""
