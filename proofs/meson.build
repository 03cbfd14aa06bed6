# Compiling these files is the verification. Nothing in them needs optimising.
proof_kwargs = {
  'dependencies': lsqed_dep,
  'override_options': unoptimised,
  'build_by_default': get_option('tests').allowed(),
}
proofs_include = include_directories('.')

reference_data = get_option('reference_data')
reference_sources = files('reference/absent.cpp')
raised_limits = []
if reference_data != ''
  reference_data = meson.project_source_root() / reference_data
  reference_sources = files('reference/nist.cpp', 'reference/student_marks_rows.cpp')
  foreach name : [
    'Filip.dat', 'Longley.dat', 'NoInt1.dat', 'NoInt2.dat', 'Norris.dat', 'Pontius.dat',
    'Wampler1.dat', 'Wampler2.dat', 'Wampler3.dat', 'Wampler4.dat', 'Wampler5.dat',
    'Student_Marks.csv',
  ]
    reference_sources += embed.process(files(reference_data / name))
  endforeach
  raised_limits = cpp.get_id() == 'gcc' ? ['-fconstexpr-ops-limit=2000000000'] : ['-fconstexpr-steps=100000000']
endif
reference_proofs = static_library('reference-proofs', reference_sources, cpp_args: raised_limits, kwargs: proof_kwargs)

proof_report = executable(
  'proof-report',
  'all_data.cpp',
  'all_wide_data.cpp',
  'counter_examples.cpp',
  'descent.cpp',
  'on_datasets.cpp',
  'rounding.cpp',
  'student_marks.cpp',
  'report/main.cpp',
  link_with: reference_proofs,
  kwargs: proof_kwargs,
)
