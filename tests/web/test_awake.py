"""A screen stays on while it is at a table, and no longer."""

from playwright.sync_api import expect

from president.protocol.models import Settings
from tests.web.company import company

PLAYING = "() => document.querySelector('video')?.currentTime > 0"
# A headless browser has no screen to keep on, so the locks are only counted.
LOCKS = """window.locks = [];
WakeLock.prototype.request = async () => {
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
}"""


def test_on_plain_http_a_video_plays_that_browsers_stay_awake_for(guest):
    ada = guest("phone").enter("Ada")
    video = ada.page.locator("video")
    ada.button("Profile").wait_for()
    assert not video.count()
    ada.open_table()
    ada.page.wait_for_function(PLAYING)
    assert video.bounding_box() == {"x": 0, "y": 0, **ada.page.viewport_size}
    assert video.evaluate("it => !it.loop && it.videoWidth && it.webkitAudioDecodedByteCount")
    video.evaluate("it => { it.currentTime = 15; }")
    ada.page.wait_for_function("() => document.querySelector('video').currentTime < 10")
    expect(video).to_have_js_property("paused", False)
    ada.press("Leave")
    ada.touch_on(ada.page.locator("dialog .gold"))
    expect(video).to_have_js_property("paused", True)


def test_the_big_screen_needs_no_press(guest, parlor):
    television = guest()
    with company(parlor, 1, Settings()) as people:
        television.page.goto(f"{television.url}#screen={people.code}")
        television.page.wait_for_function(PLAYING)


def test_a_secure_page_holds_one_wake_lock_and_takes_it_again_after_hiding(guest, parlor):
    ada = guest("phone")
    ada.url = parlor.url  # Loopback is a secure context.
    ada.context.add_init_script(LOCKS)
    ada.enter("Ada").open_table()
    ada.page.wait_for_function("() => locks.length === 1")
    ada.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    ada.page.wait_for_function("() => locks.length === 2")
    ada.press("Leave")
    ada.touch_on(ada.page.locator("dialog .gold"))
    ada.page.wait_for_function("() => locks.length === 2 && locks[1].released")
    assert not ada.page.locator("video").count()
