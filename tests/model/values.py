def all_values(feature, templates):
    """Template × template, before rounding and imputing."""
    return feature.values([bags.table(slice(None), slice(None)) for bags in feature.bags(templates)])
