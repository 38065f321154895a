"""The model plus: nearest neighbours in step 1, boosted trees and average link in step 2."""
