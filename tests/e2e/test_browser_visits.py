"""What a browser downloads and keeps, and how it comes back, goes on and fails."""

from browser import Browser, Tab, needs_page, play
from network import Network
from programs import FLAT, eventually

pytestmark = needs_page


EXPORT, CHOOSE, IMPORT_KEY = (-95, -43), (-150, -11), (78, 17)


def online(server):
    return server.do("status")["players"]


def test_the_first_visit_takes_under_1500_kb_and_the_second_under_50(home):
    server = home.serve("--seed", 1)
    browser = Browser(home)
    tab = Tab(browser).open(f"http://{server.address}/?name=ada")
    first = tab.bytes_before_the_land()
    tab.await_quiet()
    browser.finish()

    tab = Tab(Browser(home)).open(f"http://{server.address}/?name=ada")
    second = tab.bytes_before_the_land()
    print(f"first visit: {first} bytes; second: {second}")
    assert 300_000 < first <= 1_500_000
    assert 0 < second <= 50_000


def test_a_key_goes_to_another_computer(home):
    server = home.serve(*FLAT)
    first = Browser(home)
    first.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(home.path))
    tab = play(first, server)
    server.do("give ada coal 5")
    tab.open(f"http://{server.address}/").await_screen("Start")
    tab.click(-70, 20)
    tab.await_screen("Your key")
    tab.click(*EXPORT)
    key = home.path / "ada.key.txt"
    eventually(key.exists)
    first.finish()
    bot = server.join("ada", "--key", key)
    assert bot.do("inventory")["items"] == {"coal": 5}
    bot.finish()

    tab = play(Browser(home, profile="other"), server, shows="Disconnected")
    eventually(lambda: tab.shows("Your key") or tab.click(*IMPORT_KEY))
    tab.call("Page.setInterceptFileChooserDialog", enabled=True)
    tab.click(*CHOOSE)
    eventually(lambda: tab.heard("Page.fileChooserOpened"))
    chooser = tab.heard("Page.fileChooserOpened")[0]["backendNodeId"]
    tab.call("DOM.setFileInputFiles", files=[str(key)], backendNodeId=chooser)
    eventually(lambda: tab.evaluate("localStorage['/hamlet/keys/ada.key']") == key.read_text())
    tab.open(f"http://{server.address}/?name=ada").await_screen()


def test_a_link_carries_a_claim_code_that_goes_nowhere_else(home):
    server = home.serve(*FLAT)
    server.join("ada").finish()
    link = server.do("reset ada")["link"]
    code = link.partition("#claim=")[2]
    tab = Tab(Browser(home)).open(f"http://{server.address}{link}")
    tab.await_screen()
    assert tab.evaluate("location.href") == f"http://{server.address}/?name=ada"
    asked = [params["request"]["url"] for params in tab.heard("Network.requestWillBeSent")]
    assert code
    assert code not in server.log() + str(asked) + str(tab.heard("Runtime.consoleAPICalled"))


def test_a_hidden_tab_stays_and_comes_back_after_a_restart(home):
    server = home.serve(*FLAT)
    browser = Browser(home)
    tab = play(browser, server)
    tab.key("KeyW", True)
    Tab(browser).call("Page.bringToFront")
    eventually(lambda: tab.evaluate("document.hidden"))
    eventually(lambda: tab.shows("Menu"))
    server.do("tp ada 100.5 10 100.5")
    eventually(lambda: server.do("player ada")["pos"] == [100.5, 4, 100.5])
    assert "ada left" not in server.log()

    server.finish()
    eventually(lambda: tab.shows("Reconnecting"))
    server = home.serve(*FLAT, "--port", server.port)
    eventually(lambda: online(server) == 1)
    assert tab.evaluate("document.hidden")
    tab.call("Page.bringToFront")
    tab.await_screen()


def test_a_sign_that_is_being_written_outlasts_a_restart(home):
    server = home.serve(*FLAT)
    server.do("setblock 0 4 -1 stone")
    server.do("setblock 0 5 -1 sign[facing=south]")
    tab = play(Browser(home), server)
    eventually(lambda: tab.shows("Sign") or tab.click(0, -110, button="right"))
    tab.type("Mill")
    server.finish()
    eventually(lambda: tab.shows("Reconnecting"))
    server = home.serve(*FLAT, "--port", server.port)
    tab.await_screen("Sign")
    tab.type(" lane")
    tab.press("Escape")
    eventually(lambda: server.do("sign 0 5 -1")["text"] == "Mill lane")


def test_leaving_the_page_leaves_the_game(home):
    server = home.serve(*FLAT)
    tab = play(Browser(home), server).open(f"http://{server.address}/licences.txt")
    assert "Unifont" in tab.evaluate("document.body.innerText")
    eventually(lambda: online(server) == 0)
    tab.evaluate("history.back()")
    eventually(lambda: online(server) == 1)


def test_a_browser_follows_transfers(home):
    network = Network(home)
    hub, mines, island = network.servers.values()
    rows = (home.path / "network.yaml").read_text()
    wrong = f'island: {{page: "http://{island.address}/", address: "island.invalid:1"'
    home.write("network.yaml", rows.replace(f'island: {{address: "{island.address}"', wrong))
    mines.do("reload")
    tab = play(Browser(home), hub)
    for here, there, name in [(hub, mines, "mines"), (mines, island, "island")]:
        here.do(f"transfer ada {name}")
        eventually(lambda name=name: tab.evaluate("document.title") == f"Hamlet: ada at {name}")
        eventually(lambda here=here, there=there: (online(here), online(there)) == (0, 1))


def test_a_browser_that_cannot_play_says_why(home):
    server = home.serve(*FLAT)
    tab = Tab(Browser(home, "--disable-webgl2")).open(f"http://{server.address}/")
    eventually(lambda: tab.shows("The game cannot start"))
    assert "no WebGL 2" in tab.evaluate("notice.innerText")

    tab = Tab(Browser(home, profile="other"))
    full = "Storage.prototype.setItem = () => { throw Error() }"
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=full)
    tab.open(f"http://{server.address}/?name=ada").await_screen("Disconnected")
    assert "keep your key" in str(tab.heard("Runtime.consoleAPICalled"))
    assert "joined" not in server.log()
