runtime_sources += files(
  'fit.cpp',
  'moments.cpp',
  'kernel/block.cpp',
  'kernel/estimate.cpp',
  'kernel/long_sum.cpp',
  'kernel/product_sums.cpp',
  'kernel/residue_gram.cpp',
  'kernel/simd.cpp',
  'solve/certified.cpp',
  'solve/enclosure.cpp',
  'solve/exact.cpp',
  'solve/modular.cpp',
)
runtime_sources += files('text/escape.cpp', 'text/number.cpp')
subdir('spectrum')
subdir('forecast')
subdir('claim')
runtime_sources += files(
  'table/decimal_sums.cpp',
  'table/messages.cpp',
  'table/pieces.cpp',
  'table/plain_rows.cpp',
  'table/power_sums.cpp',
  'table/row_sums.cpp',
  'table/scan.cpp',
  'table/table.cpp',
  'table/tally.cpp',
)
