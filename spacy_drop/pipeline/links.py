"""Gives a component a handle on an earlier one, whatever their names and however they were added.

spaCy introduces each `ListenedToComponent` to all that follow it whenever the pipeline changes.
No weights are shared this way, so the protocol's lists of listeners stay empty.
"""

from collections.abc import Sequence
from typing import Any


class Follower:
    def follow(self, earlier: "Followed") -> None:
        """Keep `earlier`, if it is the component that this one needs."""
        raise NotImplementedError


class Followed:
    listeners: Sequence[Any] = ()
    listening_components: Sequence[str] = ()
    listener_map: Any = None

    def add_listener(self, listener: Any, component_name: str) -> None:
        pass

    def remove_listener(self, listener: Any, component_name: str) -> bool:
        return False

    def find_listeners(self, component: Any) -> None:
        if isinstance(component, Follower):
            component.follow(self)
