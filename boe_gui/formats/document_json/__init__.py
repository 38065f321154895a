"""JSON that holds whole documents as lists of tokens: Cattan et al., MAVEN and e2e-coref."""
