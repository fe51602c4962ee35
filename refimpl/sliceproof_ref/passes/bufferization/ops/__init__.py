"""What each op becomes. Importing a module registers its lowerings."""

from . import control, conversions, destinations, producers, views
