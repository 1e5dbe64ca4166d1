package asm

import (
	"slices"

	"kocka/vm/isa"
)

// emit goes over all that is kept a second time, now with its addresses.
func (a *assembler) emit(main *symbol) {
	for _, s := range a.provisional {
		s.state = notStarted
	}
	a.setSum(constEnd, int(a.cart.ConstEnd()))
	a.emitConstantData()
	a.eachKept(symbolAsset, func(s *symbol) {
		if s.block != nil {
			s.asset = &asset{bytes: a.finalBytes(s.block)}
		}
		a.cart.Assets = append(a.cart.Assets, s.asset.bytes)
	})
	for _, s := range a.routines {
		if s.kept {
			a.generate(s)
		}
	}
	for _, s := range a.provisional {
		if s.kind == symbolConst && s.kept {
			a.resolve(s, s.at)
		}
	}
	for _, s := range a.asserts {
		if !slices.ContainsFunc(s.uses, func(used *symbol) bool { return !used.kept }) {
			a.assert(s.node)
		}
	}
	a.emitCode(main)
}

func (a *assembler) setSum(name string, n int) {
	s := a.builtin.find(name)
	s.address, s.state = n, done
}

func (a *assembler) emitConstantData() {
	at := func(s *symbol) []byte { return a.cart.Const[s.address-int(isa.DataStart):] }
	a.eachKept(symbolData, func(s *symbol) { copy(at(s), a.finalBytes(s.block)) })
	for _, s := range a.textOrder {
		if s.kept {
			copy(at(s), s.name)
		}
	}
	sum, placeSum := 0, 0
	for i, b := range a.cart.Const {
		sum = (sum + int(b)) % 65536
		placeSum = (placeSum + int(b)*(int(isa.DataStart)+i)) % 65535
	}
	a.setSum(constSum, sum)
	a.setSum(constPlaceSum, placeSum)
}

func (a *assembler) emitCode(main *symbol) {
	if len(a.code) == 0 && main == nil {
		// A library without tests still makes a cartridge, which does nothing.
		a.code = append(a.code, instr{Instr: isa.Instr{Op: isa.Ret}, at: place{scope: a.files[0].scope}, generated: true})
	}
	a.cart.Code, a.cart.Entry = make([]isa.Instr, len(a.code)), 1
	for i := range a.code {
		a.cart.Code[i] = a.code[i].Instr
	}
	if main != nil && a.errors == 0 {
		if a.cart.Entry = isa.CodeAddr(a.addressOf(main).n); !a.cart.HasCode(a.cart.Entry) {
			a.errorf(main.at, "no instruction follows main")
		}
	}
}
