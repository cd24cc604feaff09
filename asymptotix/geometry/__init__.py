"""The geometry of Lattimore, "Improved Regret for Zeroth-Order Adversarial Bandit Convex Optimisation"."""

from asymptotix.geometry.bodies import Ball, Body, Ellipsoid
from asymptotix.geometry.components import Component
from asymptotix.geometry.depth import estimate_psi, far_point, psi, psi_at, psi_max, sample_shadow
from asymptotix.geometry.estimates import Estimate
from asymptotix.geometry.exploration import ExploratoryDistribution, Guarantee
from asymptotix.geometry.functions import NotConvex
from asymptotix.geometry.level_sets import LevelSet
from asymptotix.geometry.measures import (
    Shadow,
    isotropy_residual,
    minimal_surface_position,
    shadow,
    smallest_shadow,
    surface_area,
    surface_shadow_ratio,
    volume,
)
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.standard import cross_polytope, cube, random_losses, random_polytope, simplex

__all__ = [
    "Ball",
    "Body",
    "Component",
    "Ellipsoid",
    "Estimate",
    "ExploratoryDistribution",
    "Guarantee",
    "LevelSet",
    "NotConvex",
    "Polytope",
    "Shadow",
    "cross_polytope",
    "cube",
    "estimate_psi",
    "far_point",
    "isotropy_residual",
    "minimal_surface_position",
    "psi",
    "psi_at",
    "psi_max",
    "random_losses",
    "random_polytope",
    "sample_shadow",
    "shadow",
    "simplex",
    "smallest_shadow",
    "surface_area",
    "surface_shadow_ratio",
    "volume",
]
