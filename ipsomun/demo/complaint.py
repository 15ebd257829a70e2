"""A post that speaks ill of the demo's own brand, for the weekly digest to find."""

from datetime import timedelta

from ipsomun.demo.site.world import World

LINES = (
    "{brand} {product}를 제 돈으로 사서 한 달 동안 써 봤습니다.",
    "{brand} {product}는 뚜껑이 깨져서 왔고 포장이 너무 허술했어요.",
    "향이 너무 독해서 머리가 아플 정도로 별로예요.",
    "가격도 다른 {product}보다 너무 비싸서 실망했어요.",
    "{brand} 제품은 다시 사지 않을 것 같아요.",
)


def plant_complaint(world: World) -> None:
    product = world.products[0]
    names = {"brand": product.brands[0], "product": product.name}
    world.add_post(
        max(world.blogs.values(), key=lambda blog: (not blog.paid_share, blog.daily_visitors)).blog_id,
        product=product.name,
        title="{brand} {product} 내돈내산 솔직 후기".format(**names),
        text="\n".join(LINES).format(**names),
        posted_at=world.now - timedelta(days=2),
    )
