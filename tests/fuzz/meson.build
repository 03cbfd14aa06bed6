fuzzers = []
foreach name : ['decimal', 'reply', 'table']
  fuzzers += executable(
    name + '_fuzzer',
    name + '_fuzzer.cpp',
    include_directories: src_include,
    dependencies: lsqed_runtime_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
alias_target('fuzzers', fuzzers)
