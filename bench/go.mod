module github.com/leman-graph/leman/bench

go 1.26.0
