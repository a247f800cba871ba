"""Keeps descriptions within a budget."""


def clip(text: str, budget: int) -> str:
    """`text`, ended at a paragraph, a sentence or a word if it is longer than `budget`."""
    if len(text) <= budget:
        return text
    head = text[:budget]
    for boundary in ("\n\n", ". ", "。", "\n", " "):
        end = head.rfind(boundary)
        if end >= budget // 2:
            head = head[: end + len(boundary)]
            break
    return f"{head.rstrip()} […]"
