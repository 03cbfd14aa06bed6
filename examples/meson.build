test('descent_properties', executable('descent_properties', 'descent_properties.cpp',
  dependencies: [lsqed_testing_dep, gtest_main_dep]), protocol: 'gtest', suite: 'examples')
subdir('audit')
