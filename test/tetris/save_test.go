package tetris

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func menu(t *testing.T, save []byte) *Console {
	c := Start(t, vm.Boot{Save: save})
	c.Run(1, 0)
	c.Tap(isa.BtnStart)
	return c
}

func finish(c *Console, score int) {
	c.Await("p1.piece", 0)
	c.Set("p1.score", score)
	c.Set("p1.over", 1)
	c.Run(resultsDelay, 0)
}

// playAndSign changes two options, and signs the best of six marathons.
func playAndSign(t *testing.T) []byte {
	c := menu(t, nil)
	c.Tap(isa.BtnUp, isa.BtnUp, isa.BtnA, isa.BtnDown, isa.BtnDown, isa.BtnLeft, isa.BtnLeft, isa.BtnB)
	c.Tap(isa.BtnDown, isa.BtnDown, isa.BtnRight, isa.BtnRight)
	for _, score := range []int{300, 100, 500, 200, 400, 1_000_000} {
		c.Tap(isa.BtnStart)
		finish(c, score)
		c.Tap(isa.BtnA)
	}
	c.Tap(isa.BtnUp, isa.BtnRight, isa.BtnRight, isa.BtnUp, isa.BtnUp)
	return slices.Clone(c.SaveData())
}

func expectSigned(t *testing.T, save []byte) {
	t.Helper()
	c := menu(t, save)
	expectText(t, c, "1 BAC    1000000", "2 AAA        500", "5 AAA        200")
	c.Tap(isa.BtnStart)
	if level, delay := c.Get("p1.level"), c.Get("p1.handling.repeat_delay"); level != 3 || delay != 8 {
		t.Errorf("level %d, repeat delay %d", level, delay)
	}
}

func sampleSave(t *testing.T) []byte {
	save, err := os.ReadFile("testdata/save-1.bin")
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func TestOptionsAndRecordsSurviveARestart(t *testing.T) { expectSigned(t, playAndSign(t)) }

func TestTheSampleOfVersion1Opens(t *testing.T) { expectSigned(t, sampleSave(t)) }

func TestALaterVersionsSaveIsReadAndItsAdditionsKept(t *testing.T) {
	save := append(sampleSave(t), "a later table"...)
	const version, spareOption = 2, 60
	save[version], save[spareOption] = 9, 77
	expectSigned(t, save)
	if after := menu(t, save).SaveData()[:len(save)]; !bytes.Equal(after, save) {
		t.Error("opening the save changed it")
	}
}

func TestAnAssistedRecordIsMarkedAndPushesOutNoOther(t *testing.T) {
	play := func(save []byte, score int, assisted bool) *Console {
		c := Start(t, vm.Boot{Arg: "marathon", Save: save})
		c.Run(1, 0)
		c.RunInput(vm.Input{Assisted: assisted})
		finish(c, score)
		return c
	}
	full := sampleSave(t)
	expectSigned(t, play(full, 2_000_000, true).SaveData())

	const secondRecord = 64 + 12
	full[secondRecord]++ // which frees its place
	expectText(t, play(full, 2_000_000, true), "1 BAC", "2 BAC    2000000 AIDED", "5 AAA        200")

	c := play(play(nil, 900, true).SaveData(), 100, false)
	expectText(t, play(c.SaveData(), 950, true), "1 AAA        100", "2 AAA        950 AIDED", "3 AAA        900 AIDED")
}

func TestNoSingleTapSkipsTheInitials(t *testing.T) {
	for _, button := range []isa.Buttons{isa.BtnStart, isa.BtnSelect, isa.BtnB, isa.BtnX} {
		for _, frames := range []int{10, resultsDelay} {
			c := Playing(t, "marathon")
			lose(c)
			c.Run(frames, 0)
			c.Tap(button)
			c.Run(resultsDelay, 0)
			c.Tap(isa.BtnUp)
			expectText(t, c, "1 BAA")
		}
	}
}

func TestDamageCostsOnlyTheRecordThatItHits(t *testing.T) {
	save := sampleSave(t)
	const secondRecord = 64 + 12
	save[secondRecord] ^= 0x10
	expectText(t, menu(t, save), "1 BAC    1000000", "2 ---", "3 AAA        400")
}

func TestAnyContentsOfSaveAreSafe(t *testing.T) {
	t.Parallel()
	for seed := range uint64(harness.Effort(12, 300)) {
		random := rand.New(rand.NewPCG(seed, 3))
		save := make([]byte, isa.SaveSize)
		for i := range save {
			save[i] = byte(random.IntN([]int{256, 3, 100}[seed%3]))
		}
		if seed%4 != 0 {
			copy(save, "TS")
		}
		c := menu(t, save)
		for range 13 {
			c.Tap(isa.BtnDown)
		}
		if delay := c.Bytes("saved.options.profiles")[0]; delay < 1 || delay > 20 {
			t.Errorf("seed %d: the repeat delay is %d", seed, delay)
		}
		var held isa.Buttons
		for range 1000 {
			held = mash(random, held)
			avoidHardwareTests(c)
			runWithinBudget(t, c, vm.Input{Pads: vm.Pads{held}})
		}
	}
}
