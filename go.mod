module kocka

go 1.26
