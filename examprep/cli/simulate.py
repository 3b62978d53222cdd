"""`examprep simulate`."""

import click

from examprep.cli.console import show, tell
from examprep.cli.options import Output, output_options, set_option


@click.command()
@click.argument("experiment", type=click.Choice(["walk", "lambda", "bandit", "cliff"], case_sensitive=False))
@set_option
@click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same result.")
@output_options("text", "svg", "png", "pdf", "json")
def simulate(experiment: str, values: dict[str, str], seed: int, output: Output) -> None:
    """Run one of the course's experiments, and say what to notice. With -o, plot it.

    \b
    walk    Monte Carlo against TD(0) on the random walk
    lambda  the error of TD(λ) against λ
    bandit  the regret of ε-greedy, UCB1 and Thompson sampling
    cliff   SARSA against Q-learning, with both paths

    \b
    Examples:
      examprep simulate cliff -o cliff.png
      examprep simulate walk --set alpha=0.4 --seed 7
    """
    from examprep.practice import simulations

    output.check()
    result = simulations.simulate(experiment, values, seed)
    if output.format == "json":
        output.write_json({"notice": result.notice, **result.figures})
    elif output.format == "text":
        output.write(result.notice + "\n")
        settings = simulations.EXPERIMENTS[experiment].settings
        listed = "; ".join(f"{each.key}={values.get(each.key, each.text)}" for each in settings)
        tell(f"Settings, which --set changes: {listed}. Add -o {experiment}.png for the plot.")
    else:
        output.write(result.plot(output.format))  # type: ignore[arg-type]
        (show if output.path else tell)(result.notice)
