version: "2"
run:
  build-tags: [long]
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, misspell, nilerr, unconvert, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
