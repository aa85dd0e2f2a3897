from inkbeat.canvas.gallery import generated_painting
from inkbeat.canvas.painting import Dab, Painting


def add(rig, data, **options):
    work = rig.services.store.works.add("painting", data, **options)
    rig.services.store.flush()
    return work


def test_with_no_approved_work_it_plays_our_own_paintings_in_turn(start):
    rig = start("attract")
    add(rig, generated_painting(7).to_bytes(), made_s=0.0)
    add(rig, Painting(strokes=((Dab(0, 1, 1, 1, 1),),)).to_bytes())
    add(rig, b"damaged")
    rig.go("attract")
    assert rig.scene.exhibit == 0
    rig.wait(0.5)
    assert rig.screenshot().getextrema()[0][0] < 60
    rig.wait_until(lambda: rig.scene.exhibit != 0)
    assert rig.scene.exhibit == 1


def test_a_hidden_painting_leaves_the_wall_at_once(start):
    rig = start("attract", size_px=(768, 432))
    works = [add(rig, generated_painting(seed, 20, 10).to_bytes()) for seed in (7, 8)]
    rig.go("attract")
    rig.wait(1)
    rig.screenshot()
    assert rig.scene.exhibit == works[1].id
    assert rig.scene.wall.hung[0].exhibit == works[0].id
    rig.services.store.works.set_state([work.id for work in works], "hidden")
    rig.services.store.works.staff_changes += 1
    rig.step()
    shown = [rig.scene.exhibit, *(hung.exhibit for hung in rig.scene.wall.hung.values())]
    assert all(isinstance(exhibit, int) for exhibit in shown)
