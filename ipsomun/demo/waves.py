"""Waves for the practice site: a rival's through an agency, one that discloses nothing, and one in words."""

import random
from datetime import timedelta
from typing import NamedTuple

from ipsomun.demo.site.world import World
from ipsomun.demo.site.writing import PracticePost, Sponsorship


class PlantedWave(NamedTuple):
    product: str
    brand: str
    bloggers: int
    days_ago: int
    """When it ends."""
    days: int
    sponsorship: Sponsorship


def plant_waves(world: World) -> dict[PlantedWave, list[PracticePost]]:
    first, second, *_, last = world.products
    waves = (
        PlantedWave(first.name, first.brands[-1], 8, 1, 4, "agency"),
        PlantedWave(first.name, "구름방울", 6, 40, 5, "none"),
        PlantedWave(second.name, second.brands[1], 7, 75, 6, "text"),
        PlantedWave(last.name, "해맑음랩", 5, 12, 3, "banner"),
    )
    return {wave: plant(world, wave) for wave in waves}


def plant(world: World, wave: PlantedWave) -> list[PracticePost]:
    dice = random.Random(f"{world.seed} {wave}")
    writers = [blog.blog_id for blog in world.blogs.values() if not blog.is_seller]
    return [
        world.add_post(
            blog_id,
            product=wave.product,
            brand=wave.brand,
            sponsorship=wave.sponsorship,
            posted_at=world.now - timedelta(days=wave.days_ago + dice.randrange(wave.days)),
        )
        for blog_id in dice.sample(writers, wave.bloggers)
    ]
