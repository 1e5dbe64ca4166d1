package dap

import (
	"encoding/base64"
	"fmt"
	"strconv"

	protocol "github.com/google/go-dap"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Code and memory each have their own addresses, and the request says which is meant.

func reference(addr int) string { return fmt.Sprintf("0x%04X", addr) }

func addressOf(reference string, offset int) (int, error) {
	addr, err := strconv.ParseInt(reference, 0, 32)
	if err != nil || int(int32(offset)) != offset {
		return 0, fmt.Errorf("%.80q with the offset %d is not an address", reference, offset)
	}
	return int(addr) + offset, nil
}

// disassemble gives as many rows as were asked for, as the protocol wants, also outside the code.
func (s *Server) disassemble(args protocol.DisassembleArguments) (body, error) {
	first, err := addressOf(args.MemoryReference, args.Offset+args.InstructionOffset)
	if err != nil {
		return nil, err
	} else if args.InstructionCount > isa.MaxInstructions {
		return nil, fmt.Errorf("%d instructions are past the limit of %d", args.InstructionCount, isa.MaxInstructions)
	}
	rows := []protocol.DisassembledInstruction{}
	for i := first; i < first+args.InstructionCount; i++ {
		row, addr := protocol.DisassembledInstruction{Address: strconv.Itoa(i), Instruction: "; no code"}, isa.CodeAddr(i)
		if i >= 0 {
			row.Address = reference(i)
		}
		if i >= 1 && i <= len(s.session.Code) {
			row.Instruction, row.Symbol = s.session.Disassemble(addr), s.session.Label(addr)
			row.InstructionBytes = fmt.Sprintf("%016X", s.session.Instr(addr).Encode())
			if line, found := s.session.Debug.LineAt(addr); found {
				row.Location, row.Line = s.sourceOf(line.File), line.Line+s.lineShift
			}
		}
		rows = append(rows, row)
	}
	return protocol.DisassembleResponseBody{Instructions: rows}, nil
}

func (s *Server) readMemory(args protocol.ReadMemoryArguments) (body, error) {
	addr, err := addressOf(args.MemoryReference, args.Offset)
	if err != nil {
		return nil, err
	}
	result := protocol.ReadMemoryResponseBody{Address: strconv.Itoa(addr), UnreadableBytes: max(0, args.Count)}
	if addr < 0 {
		result.UnreadableBytes = min(result.UnreadableBytes, -addr)
		return result, nil
	}
	result.Address = reference(addr)
	if addr < isa.MemorySize && args.Count > 0 {
		data := window(s.session.Machine.Mem[:], addr, args.Count)
		result.Data, result.UnreadableBytes = base64.StdEncoding.EncodeToString(data), args.Count-len(data)
	}
	return result, nil
}

func (s *Server) writeMemory(args protocol.WriteMemoryArguments) (body, error) {
	addr, err := addressOf(args.MemoryReference, args.Offset)
	if err != nil {
		return nil, err
	}
	data, err := base64.StdEncoding.DecodeString(args.Data)
	if err != nil {
		return nil, fmt.Errorf("the data is not base64: %w", err)
	} else if addr < int(isa.DataStart) || addr+len(data) > isa.MemorySize {
		return nil, fmt.Errorf("%d bytes at %d do not lie in memory, which is 0x0100-0xFFFF", len(data), addr)
	}
	if err = s.session.Globals.Writable(vm.Span{Addr: isa.Addr(addr), Len: len(data)}); err == nil {
		err = s.session.Write(timeline.Write{Addr: isa.Addr(addr), Data: data})
	}
	return protocol.WriteMemoryResponseBody{BytesWritten: len(data)}, err
}
