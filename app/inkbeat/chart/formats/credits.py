"""Titles and credits as one line of text, and the label on generated charts."""

from inkbeat.chart.model import Chart

AI_LABEL = "(AI-assisted)"


def credit(chart: Chart) -> str:
    """Return the charter as players see it, labelled if a model wrote any of the chart."""
    return f"{chart.charter} {AI_LABEL}".strip() if chart.ai_assisted else chart.charter


def split_ai_label(text: str) -> tuple[str, bool]:
    return text.removesuffix(AI_LABEL).strip(), text.endswith(AI_LABEL)
