import httpx

from ipsomun.demo.site import practice_site
from ipsomun.demo.site.world import World


def said(world):
    return [(post.blog_id, post.title, post.blocks, post.comments) for post in world.posts]


def test_a_seed_gives_one_world_with_every_kind_of_post():
    world = World(1, 60, 0.8, None)
    assert said(world) == said(World(1, 60, 0.8, None)) != said(World(2, 60, 0.8, None))
    assert {post.sponsorship for post in world.posts} == {
        "none",
        "self_paid",
        "affiliate",
        "text",
        "banner",
        "agency",
    }
    assert {post.editor for post in world.posts} == {2, 3, 4}
    assert {comment.is_real for post in world.posts for comment in post.comments} == {True, False}
    assert any(post.product is None for post in world.search("마우스"))
    assert sum(blog.is_counter_hidden for blog in world.blogs.values()) == 48


def test_a_person_can_browse_it_and_is_told_that_it_is_made_up():
    with practice_site(bloggers=2) as site, httpx.Client(base_url=site.url, trust_env=False) as client:
        post = site.posts[0]
        path = f"/{post.blog_id}/{post.log_no}"
        index, page = client.get("/").text, client.get(path).text
    assert path in index
    assert post.title in page
    assert all("Made-up data" in text for text in (index, page))
