; Puts the `rundown` command on the user's PATH, and takes it off.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

; `change` is +FOLDER or -FOLDER. NSIS cuts long strings short, so a PATH that might not fit is left as it is.
!macro ChangePath change
  System::Call 'advapi32::RegGetValue(p 0x80000001, t "Environment", t "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1) i .r0'
  StrLen $2 "${change}"
  IntOp $1 $1 / 2
  IntOp $1 $1 + $2
  IntOp $1 $1 + 2
  ${If} $0 != 0
  ${AndIf} $0 != 2 ; There is no PATH yet.
    DetailPrint "Your PATH could not be read, and was left as it is."
  ${ElseIf} $1 >= ${NSIS_MAX_STRLEN}
    DetailPrint "Your PATH is too long to change safely, and was left as it is."
  ${Else}
    ReadRegStr $0 HKCU "Environment" "Path"
    ${WordAdd} $0 ";" "${change}" $1
    ${If} $1 == ""
      DeleteRegValue HKCU "Environment" "Path"
    ${Else}
      WriteRegExpandStr HKCU "Environment" "Path" $1
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ${EndIf}
!macroend
