package main

import (
	"embed"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"cell": strings.NewReplacer("|", `\|`).Replace,
}).ParseFS(templateFiles, "*.tmpl"))

func render[Data any](page string, data Data) (string, error) {
	var text strings.Builder
	err := templates.ExecuteTemplate(&text, page+".tmpl", data)
	return text.String(), err
}
