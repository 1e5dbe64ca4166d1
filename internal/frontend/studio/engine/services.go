//go:build js

package main

import (
	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/build"
	"kocka/internal/frontend/studio/service/console"
	"kocka/internal/frontend/studio/service/debugging"
	"kocka/internal/frontend/studio/service/export"
	"kocka/internal/frontend/studio/service/language"
	"kocka/internal/frontend/studio/service/loading"
	"kocka/internal/frontend/studio/service/pictures"
	"kocka/internal/frontend/studio/service/sound"
	"kocka/internal/frontend/studio/service/templates"
	"kocka/internal/frontend/studio/service/tests"
)

// register adds every service. None may start work before its first call, as each worker uses only a few.
func register(e *service.Engine) {
	export.Register(e)
	language.Register(e)
	loading.Register(e)
	tests.Register(e)
	sound.Register(e)
	templates.Register(e)
	build.Register(e)
	debugging.Register(e, console.Register(e))
	pictures.Register(e)
}
