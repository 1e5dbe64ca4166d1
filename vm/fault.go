package vm

import (
	"fmt"

	"kocka/vm/isa"
)

// Cause is a kind of fault. Its values are a stored format.
type Cause uint8

// The causes of faults.
const (
	BadAddress Cause = iota + 1
	WriteToConst
	BadPort
	DivisionByZero
	StackOverflow
	StackUnderflow
	CallStackOverflow
	CallStackUnderflow
	UnbalancedStack
	OutsideCode
	BadAsset
	BadIndex
	NullReference
	NotLive
	FailedCheck
	BadTexture

	numCauses
)

func (c Cause) String() string {
	return [numCauses]string{
		"no fault", "bad address", "write to constant data", "bad port", "division by zero",
		"data stack overflow", "data stack underflow", "call stack overflow", "call stack underflow",
		"unbalanced stack", "outside the code", "bad asset",
		"index out of range", "null reference", "record is not live", "failed check", "bad texture",
	}[c]
}

// causeOfReason returns the cause that a chknz states.
func causeOfReason(reason uint16) Cause {
	switch reason {
	case isa.ReasonNullReference:
		return NullReference
	case isa.ReasonNotLive:
		return NotLive
	}
	return FailedCheck
}

// Fault is a mistake of the cartridge that stopped the console.
type Fault struct {
	Cause Cause
	// Detail gives the addresses or values at fault. It may be empty.
	Detail string
	// Backtrace holds the faulting instruction, then each call that led to it.
	Backtrace []isa.CodeAddr
}

func (f *Fault) Error() string {
	if f.Detail == "" {
		return f.Cause.String()
	}
	return f.Cause.String() + ": " + f.Detail
}

// Fault returns the fault that stopped the console, or nil.
func (m *Machine) Fault() *Fault {
	if m.Phase != HasFaulted {
		return nil
	}
	return &Fault{m.Cause, m.faultDetail(), m.Backtrace()}
}

// Backtrace returns the instruction at PC, then each call that led to it. A
// program that has run past its last instruction is shown at that one.
func (m *Machine) Backtrace() []isa.CodeAddr {
	trace := []isa.CodeAddr{m.PC}
	if !m.cart.HasCode(m.PC) {
		trace[0] = isa.CodeAddr(len(m.cart.Code))
	}
	for i := int(m.Depth) - 1; i >= 0; i-- {
		if site := m.Calls[i].Site; m.cart.HasCode(site) {
			trace = append(trace, site)
		}
	}
	return trace
}

// faultDetail works from the state, which the faulting instruction has left as it was.
func (m *Machine) faultDetail() string {
	if !m.cart.HasCode(m.PC) {
		return "the program ran past its last instruction"
	}
	in, sp := m.next(), m.Regs[isa.SP]
	switch m.Cause {
	case BadAddress, WriteToConst, BadPort:
		return m.accessDetail(in)
	case StackOverflow, StackUnderflow:
		return fmt.Sprintf("%s with sp at 0x%04X; the stack is 0x%04X-0x%04X", in, sp, isa.StackBottom, isa.StackTop-1)
	case CallStackOverflow:
		return fmt.Sprintf("calls are nested more than %d deep", isa.MaxCallDepth)
	case CallStackUnderflow:
		return "after a restart there is nothing to return to"
	case UnbalancedStack:
		atCall := m.Calls[max(m.Depth, 1)-1].SP
		return fmt.Sprintf("sp is 0x%04X at ret, but was 0x%04X at the call; each push needs its pop", sp, atCall)
	case OutsideCode:
		target := m.value(in.X)
		if in.Op.Info().Class == isa.ClassBranch {
			target = uint16(in.Target)
		}
		return fmt.Sprintf("%s to code address %d; the code is 1-%d", in.Op, target, len(m.cart.Code))
	case BadIndex:
		return fmt.Sprintf("the index is %d, and the length is %d", int16(m.Regs[in.Reg]), m.value(in.X))
	case NullReference:
		return "the reference is 0, so it refers to nothing"
	case NotLive:
		return "it has been freed already, or it is not in this pool"
	case FailedCheck:
		return fmt.Sprintf("reason %d", m.value(in.X))
	case BadTexture:
		return m.textureDetail()
	case BadAsset:
		asset := int(m.value(in.Y))
		if asset >= len(m.cart.Assets) {
			return fmt.Sprintf("there is no asset %d; the cartridge has %d", asset, len(m.cart.Assets))
		}
		return fmt.Sprintf("%d bytes from offset %d of asset %d, which has %d",
			m.value(in.N), m.Regs[in.Reg], asset, len(m.cart.Assets[asset]))
	}
	return ""
}

func (m *Machine) accessDetail(in *isa.Instr) string {
	span, written := m.NextAccess()
	access := "read of %s at 0x%04X"
	if m.checkMemory(span, isa.Readable) == 0 {
		span, access = written, "write of %s at 0x%04X"
	}
	size := fmt.Sprintf("%d bytes", span.Len)
	if span.Len == 1 {
		size = "1 byte"
	}
	access = fmt.Sprintf(access, size, span.Addr)
	switch port := m.portAt(span.Addr); {
	case m.Cause == WriteToConst:
		return access
	case span.Addr < isa.DataStart:
		return access + "; nothing lies below 0x0100, so this may be a null pointer"
	case m.Cause == BadAddress:
		return access + " wraps past 0xFFFF"
	case in.Op.Info().Class == isa.ClassBlock || span != written && written.Len > 0 || span.Addr < isa.PortsStart:
		return access + " runs into the ports"
	case port == nil:
		return access + ", where there is no port"
	case port.Direction == isa.Readable:
		return port.Name + " cannot be written"
	default:
		return port.Name + " cannot be read"
	}
}
