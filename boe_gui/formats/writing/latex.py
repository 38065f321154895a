"""Tables for a paper. Users' text stays text."""

from collections.abc import Iterable, Sequence

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after the end of a row, this and the star would be read as its options
        "]": "{]}",
        "*": "{*}",
        "α": r"$\alpha$",
        "·": r"\textperiodcentered{}",
        "³": r"\textsuperscript{3}",
    }
)


def latex_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str], labels: int = 1
) -> str:
    """A `table` that needs no package. Rows and notes are LaTeX already. `labels` columns come first."""

    def line(cells: Iterable[str]) -> str:
        return " & ".join(cell or "--" for cell in cells) + r" \\"

    lines = [
        r"\begin{table*}",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{tabular}}{{{'l' * labels}{'r' * (len(header) - labels)}}}",
        r"\hline",
        line(map(latex, header)),
        r"\hline",
        *map(line, rows),
        r"\hline",
        r"\end{tabular}",
        *(rf"\par{note}" for note in notes),
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
