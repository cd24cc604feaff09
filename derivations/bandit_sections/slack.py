"""How much room each linked bound leaves on the bodies that its evaluator tries."""

from matplotlib.figure import Figure

from asymptotix.derivation.runner import Run


def room(run: Run) -> dict[str, float]:
    """For each linked inequality, the least factor between its bound and a value found. It is 1 if that is attained."""
    factors = {}
    for id, checked in run.lemmas.items():
        if checked.comparison and getattr(checked.comparison.claim, "op", "==") != "==":
            ratios = (row.formula / row.evaluated for row in checked.comparison.rows)
            factors[id] = min(max(ratio, 1 / ratio) for ratio in ratios)
    return factors


def picture(run: Run) -> Figure:
    ids, factors = zip(*sorted(room(run).items(), key=lambda pair: round(pair[1], 6)), strict=True)
    figure = Figure(figsize=(6.4, 0.6 + 0.2 * len(ids)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(ids, [factor - 1 for factor in factors], left=1)
    axes.bar_label(bars, [f"{f:,.0f}" if f >= 100 else f"{f:.3g}" for f in factors], padding=3, fontsize=8)
    axes.set(xscale="log", xlim=(1, 50 * max(factors)), xlabel="factor between the bound and the worst value found")
    axes.tick_params(labelsize=8)
    axes.margins(y=0.02)
    return figure
