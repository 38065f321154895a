"""Work by several people: handing it out, collecting it, measuring agreement and settling conflicts."""
