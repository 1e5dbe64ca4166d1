// Package servicetest lets a test call an engine's methods as the page does, through their JSON.
package servicetest

import (
	"testing"

	"kocka/internal/frontend/studio/service"
)

// Page is the test's end of an engine. A test's own helpers embed it.
type Page struct {
	T      *testing.T
	Engine *service.Engine
}

// Caller is a Page, or what embeds one.
type Caller interface{ page() Page }

func (p Page) page() Page { return p }

// Try returns a method's result or its error.
func Try[R any](c Caller, method string, params any) (result R, err error) {
	m, err := service.Encode(params)
	if err == nil {
		m, err = c.page().Engine.Call(c.page().T.Context(), method, m)
	}
	if err != nil {
		return result, err
	}
	return service.Decode[R](m)
}

// Call returns a method's result, and ends the test at an error.
func Call[R any](c Caller, method string, params any) R {
	c.page().T.Helper()
	result, err := Try[R](c, method, params)
	if err != nil {
		c.page().T.Fatalf("%s: %v", method, err)
	}
	return result
}

// Send is [Call] for a method that has no result.
func (p Page) Send(method string, params any) {
	p.T.Helper()
	Call[service.None](p, method, params)
}
