version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, lll, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    lll:
      line-length: 140
      tab-width: 1
    misspell:
      mode: restricted
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [wordkin.example]
