"""Lists of mention records, as Barhom, Eirew and Zhukova et al. publish them."""
