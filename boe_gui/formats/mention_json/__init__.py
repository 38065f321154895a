"""Lists of mention records, as WEC-Eng and Barhom et al. publish them."""
