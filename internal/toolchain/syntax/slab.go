package syntax

// slab hands out the nodes of a tree from a few large allocations.
type slab[T any] struct {
	free []T
	made int
}

// take returns room for n nodes.
func (s *slab[T]) take(n int) []T {
	const fewest, most = 8, 256
	if n > len(s.free) {
		s.free = make([]T, max(n, min(max(s.made/4, fewest), most)))
		s.made += len(s.free)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) new(node T) *T {
	room := &s.take(1)[0]
	*room = node
	return room
}

// list returns nodes as a list with room for one more, which is as long as most get.
func (s *slab[T]) list(nodes ...T) []T { return append(s.take(len(nodes) + 1)[:0], nodes...) }
