if lsqed_exe.found()
  cli_test = {
    'depends': lsqed_exe,
    'env': {
      'LSQED': lsqed_exe.full_path(),
      'LSQED_PUBLIC_DATA': public_data,
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    'suite': 'cli',
    'timeout': 300,
    'workdir': meson.current_source_dir(),
  }
  foreach name : ['check', 'descend', 'fit', 'model', 'page', 'residuals', 'study', 'table', 'usage']
    test(name, python, args: ['-m', 'unittest', name + '_test'], kwargs: cli_test)
  endforeach
  # Run as scripts, so that they can tell Meson of a skip.
  test('public_data', python, args: files('public_data_test.py'), kwargs: cli_test)
  foreach peer : ['R', 'ScikitLearn']
    test('peer ' + peer, python, args: [files('peers_test.py'), peer], kwargs: cli_test)
  endforeach
endif
