from dreadpost.interactions.drafts import confirm

__all__ = ["confirm"]
