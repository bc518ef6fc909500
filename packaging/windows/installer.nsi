; Installs for one user, with no administrator rights. windows_installer.py defines VERSION, PUBLISHER, APP, ICON and
; INSTALLER. The player's data is in another folder, which neither installing nor uninstalling touches.

; The NSIS that its authors publish makes 32-bit installers only. Debian's also makes 64-bit ones.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!include path.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rundown"
!define UNINSTALLER "uninstall-rundown.exe"
!define FILE_TYPE "Rundown.HandHistory"

Name "Rundown"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Rundown"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Rundown ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Rundown"
VIAddVersionKey "FileDescription" "Rundown Setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "${PUBLISHER}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Rundown ${VERSION} for you alone, and needs no administrator rights.$\n$\n\
  If you have an earlier version, it is replaced. Your hands, bankroll and settings are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\rundownw.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Rundown will be removed. Your hands, bankroll and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Rundown is running. Close it first." /SD IDCANCEL IDCANCEL`
      Abort "Rundown is running. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; By name, so that nothing else in the folder can be lost.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "rundownw.exe"
  !insertmacro WaitUntilClosed "rundown.exe"
  ${If} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\rundown.exe"
    Delete "$INSTDIR\rundownw.exe"
    Delete "$INSTDIR\LICENCES.txt"
    Delete "$INSTDIR\${UNINSTALLER}"
  ${EndIf}
!macroend

!macro Associate suffix
  WriteRegStr HKCU "Software\Classes\${suffix}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "Software\Classes\${suffix}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro Dissociate suffix
  ReadRegStr $0 HKCU "Software\Classes\${suffix}" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegValue HKCU "Software\Classes\${suffix}" ""
  ${EndIf}
  DeleteRegValue HKCU "Software\Classes\${suffix}\OpenWithProgids" "${FILE_TYPE}"
  DeleteRegKey /ifempty HKCU "Software\Classes\${suffix}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "Software\Classes\${suffix}"
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Rundown needs 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${APP}\*"
  CreateShortcut "$SMPROGRAMS\Rundown.lnk" "$INSTDIR\rundownw.exe"
  !insertmacro ChangePath "+$INSTDIR"

  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Poker hand history"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\rundownw.exe,0"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\rundownw.exe" "%1"'
  !insertmacro Associate ".phh"
  !insertmacro Associate ".phhs"
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Rundown"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\rundownw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "${PUBLISHER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Rundown.lnk"
  !insertmacro ChangePath "-$INSTDIR"
  !insertmacro Dissociate ".phh"
  !insertmacro Dissociate ".phhs"
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  !insertmacro AnnounceFileTypes
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
