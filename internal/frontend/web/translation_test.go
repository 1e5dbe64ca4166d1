package web

import "testing"

func TestThePageRunsItsCartridgeTranslated(t *testing.T) {
	path := export(t, "tetris", "--arg", "demo")
	inBrowsers(t, func(b *tab) {
		b.Prepare(`stays = 0;
			WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
				const { run } = new Instance(...args).exports;
				return { exports: { run: (address) => (stays++, run(address)) } };
			} })`)
		b.play(path)
		b.Await("stays > 20")
	})
}

func TestTheGameGoesOnIfTheBrowserRefusesItsTranslation(t *testing.T) {
	b := newChromiumTab(t)
	b.Prepare(`WebAssembly.Module = function () { refused = true; throw new Error("not allowed"); }`)
	b.play(export(t, "tetris", "--arg", "demo"))
	b.Await("refused")
	b.Await("kocka.frame() > %d", evaluate[int](b, "kocka.frame()")+10)
}
