package launch

import "kocka/vm"

// UseEngine makes every console of this process use the engine that has a name.
// It is no boot setting, because no engine changes a run.
func UseEngine(name string) error {
	engine, err := vm.ParseEngine(name)
	if err == nil {
		vm.SetDefaultEngine(engine)
	}
	return err
}
