package asm

func (a *assembler) refer(at place, s *symbol) {}
