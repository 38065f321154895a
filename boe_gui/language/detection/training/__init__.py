"""Trains and retrains the taggers."""
